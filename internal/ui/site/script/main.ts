// The script of the web page. "record" answers questions about the decisions, "search" ranks them as
// "git why search" does, and "view" draws. The files beside this one connect them to the reader.

import { startControls } from "./controls";
import { startKeys } from "./keys";
import { startNavigation } from "./navigate";
import { startTheme } from "./theme";

startTheme();
startControls();
startKeys();
startNavigation();
