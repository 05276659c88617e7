var i=require("./index/chunk-OMF75PU3.js");
