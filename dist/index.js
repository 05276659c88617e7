var i=require("./index/chunk-S7C7GO5E.js");
