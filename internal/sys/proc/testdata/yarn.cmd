@"%~dp0\yarn-local.cmd"   %*
