var i=require("./index/chunk-22RBWVJW.js");
