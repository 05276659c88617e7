var i=require("./index/chunk-GOOSTO3I.js");
