var i=require("./index/chunk-QGV4WLFK.js");
