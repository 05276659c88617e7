var i=require("./app-worker/chunk-F2XR7NUF.js");
