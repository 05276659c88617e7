var i=require("./index/chunk-JM7GEHI3.js");
