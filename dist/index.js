var i=require("./index/chunk-DHQTS5NX.js");
