var i=require("./index/chunk-6KHWZQMZ.js");
