var i=require("./app-worker/chunk-C3EM3OPY.js");
