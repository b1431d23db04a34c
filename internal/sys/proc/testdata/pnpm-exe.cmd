@SETLOCAL
@"%~dp0\node_modules\agent\agent.exe"   %*
