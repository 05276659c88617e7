var i=require("./index/chunk-6HTQHUIJ.js");
