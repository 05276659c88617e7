var i=require("./app-worker/chunk-WCDQNYLC.js");
