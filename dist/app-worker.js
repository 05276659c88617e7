var i=require("./app-worker/chunk-MAVGHT5N.js");
