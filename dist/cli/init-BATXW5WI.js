var d=Object.defineProperty;var j=Object.getOwnPropertyDescriptor;var A=Object.getOwnPropertyNames;var O=Object.prototype.hasOwnProperty;var S=(e,t)=>{for(var o in t)d(e,o,{get:t[o],enumerable:!0})},z=(e,t,o,s)=>{if(t&&typeof t=="object"||typeof t=="function")for(let i of A(t))!O.call(e,i)&&i!==o&&d(e,i,{get:()=>t[i],enumerable:!(s=j(t,i))||s.enumerable});return e};var T=e=>z(d({},"__esModule",{value:!0}),e);var Q={};S(Q,{init:()=>R});module.exports=T(Q);var l=require("./chunk-U5CKCBYF.js"),q=require("./chunk-PL7563TF.js"),p=require("./chunk-3RV43PHS.js"),D=require("./chunk-W6VX6LBO.js"),x=require("./chunk-ITURV3CK.js"),I=require("./chunk-6UP6I4PN.js"),U=require("./chunk-N3N3PJK7.js"),B=require("./chunk-BWYALZN2.js"),K=require("./chunk-7PXRARPZ.js"),V=require("./chunk-2QJJU3IX.js"),X=require("./chunk-3VULXBKU.js"),Y=require("./chunk-D745TV3U.js"),Z=require("./chunk-KRULNX73.js"),r=require("./chunk-YNKJ6CMF.js"),h=require("node:fs"),c=require("node:path"),m=require("node:fs"),g=require("node:path"),N=/^(?:(?:[\w+]+:\/\/)?(?:[^@/]+@)?(?:codeload\.|www\.)?github\.com[:/]|github:)(\w[\w-]*\/[\w.-]+?)(?:\.git)?(?:[/#]|$)/;function y(e,t){try{return(0,r.u)(JSON.parse((0,m.readFileSync)(e,"utf8")),t)}catch{return}}function C(e){let[,t,o=""]=/^(.*?)\/(node_modules\/.*)$/.exec(e.replaceAll("\\","/"))??[],s=t===void 0?[]:["node_modules/.package-lock.json","package-lock.json"],i=y((0,g.join)(e,"package.json"),["repository"]);return[...s.map(n=>y(`${t}/${n}`,["packages",o,"resolved"])),(0,m.existsSync)((0,g.join)(e,".git"))&&(0,l.b)(e,"config","--get","remote.origin.url"),typeof i=="string"?i.replace(/^(?=[\w-]+\/)/,"github:"):(0,r.u)(i,["url"])].flatMap(n=>typeof n=="string"&&N.exec(n)?.[1]||[])[0]}function k(e=!1){return`permissions:
      contents: ${e?"write # to read the files, and to commit choice files":"read # to read the files"}
      pull-requests: write # to comment
      statuses: write # to set the status`}function _(e,t){return`concurrency:
  group: ${e}${t?`
  queue: max # runs wait their turn; otherwise a new one cancels the one that is waiting`:""}`}function E({branch:e,action:t,canQueue:o,commit:s}){return`name: Review rounds

# Add no path filter: a skipped run leaves a required status waiting for ever.
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  pull_request_review:
    types: [submitted]
  issue_comment:
  push:
    branches: [${JSON.stringify(e.replace(/[!+]/g,"\\$&"))}]
  merge_group:
  schedule:
    - cron: "23 4 * * *" # daily, to make up for any run that failed or never started
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the pull request to check. Leave it empty to recheck the open ones
        required: false

permissions: {}

${_("review-rounds-${{ github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.sha }}",o)}

jobs:
  report:
    name: Report
    if: github.event_name != 'issue_comment' || github.event.issue.pull_request
    runs-on: ubuntu-latest
    timeout-minutes: 15
    ${k(s)}
    steps:
      - uses: ${t} # zizmor: ignore[unpinned-uses] a major tag, so that fixes arrive; pin a commit if you prefer
        # A fork's token cannot set the status. review-rounds-forks.yml does, so this job need not stay red.
        continue-on-error: \${{ startsWith(github.event_name, 'pull_request') && github.event.pull_request.head.repo.full_name != github.repository }}
        with:${s?`
          commit: true # only here: nothing is committed to a fork`:""}
          # Repeat any input that you add here in review-rounds-forks.yml.
          pull-request: \${{ inputs.pull-request }}
`}function W({action:e,canQueue:t}){return`name: Review rounds for forks

on: # zizmor: ignore[dangerous-triggers] nothing is checked out: the fork's files are only read, as data
  workflow_run:
    workflows: [Review rounds]
    types: [completed]

permissions: {}

${_("review-rounds-fork-${{ github.event.workflow_run.head_sha }}",t)}

jobs:
  report:
    name: Report
    # A review's run may not show that its pull request is from a fork, so each one is followed up.
    if: github.event.workflow_run.event == 'pull_request_review' || (github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.head_repository.full_name != github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    ${k()}
    steps:
      - uses: ${e} # zizmor: ignore[unpinned-uses] a major tag, so that fixes arrive; pin a commit if you prefer
`}function G(e){return{".github/workflows/review-rounds.yml":E(e),".github/workflows/review-rounds-forks.yml":W(e)}}function J(e){let t=(...o)=>(0,l.b)(e,...o);return t("symbolic-ref","--short","refs/remotes/origin/HEAD").replace(/^origin\//,"")||(["main","master","trunk"].find(o=>t("branch","--list",o)||t("branch","--show-current")===o)??"main")}function M(e){let t=(0,l.b)(e,"remote","get-url","origin");return/^(\w+:\/\/)?([^@/]+@)?((ssh\.|www\.)?github\.com|[\w-]+\.ghe\.com)[:/]/i.test(t)}var $="OWNER/REPO@v1";function P(){let e=C((0,c.resolve)((0,h.realpathSync)(process.argv[1]??"."),"../.."));return e?`${e}@v1`:$}function F(e){return e!==$?`The workflows use the Action at ${e}. To use another, give --action.`:`The workflows cannot run yet: this installation does not say which GitHub repository hosts the Action.
Replace OWNER/REPO in both files with that repository, or run init again with --force --action owner/repo@v1.`}function H(e){let t={name:"review-rounds",target:"branch",enforcement:"active",conditions:{ref_name:{include:[`refs/heads/${e}`],exclude:[]}},rules:[{type:"required_status_checks",parameters:{strict_required_status_checks_policy:!0,required_status_checks:[{context:"review-rounds"}]}}]};return`What is left:

1. Merge these files into ${e} first. Commands and forks work only from there.

2. Then require the status "review-rounds". Until you do, nothing enforces the gate. As an admin:

   echo ${(0,x.a)(JSON.stringify(t))} | gh api --method POST 'repos/{owner}/{repo}/rulesets' --input -

3. Require up-to-date branches, or a merge queue. Otherwise two pull requests merged seconds apart can each bring a
   different copy. The command above requires up-to-date branches; with a queue, change "true" to "false" in it.
`}function R({branch:e,action:t=P(),force:o,commit:s}){let i=(0,p.e)((0,c.resolve)("."))??(0,c.resolve)("."),n=e??J(i);if(!/^[^\s~^:?*[\\]+$/.test(n)||(0,r.k)(n)!==n)throw new r.e(`--branch: ${(0,r.n)(n)} is not the name of a branch. Give one such as main.`);if(!/^(\.\/[\w./-]*|[\w.-]+\/[\w./-]+@[\w./-]+)$/.test(t))throw new r.e(`--action: ${(0,r.n)(t)} is not an Action. Give owner/repo@ref.`);let f=Object.entries(G({branch:n,action:t,commit:s,canQueue:M(i)})).map(([u,a])=>{let w=(0,p.g)((0,c.join)(i,u)),b=(0,h.existsSync)(w)?(0,h.readFileSync)(w,"utf8"):void 0;return{path:w,content:a,isCurrent:(0,r.i)(b,a),exists:b!==void 0}}),v=f.filter(({exists:u,isCurrent:a})=>u&&!a).map(({path:u})=>u);if(v.length&&!o)throw new r.e(`Nothing was written, because other content is in ${(0,r.o)(v)}. Move it away, or give --force to overwrite it.`);(0,q.a)(f.filter(({isCurrent:u})=>!u),o);for(let{path:u,isCurrent:a}of f)process.stdout.write(`${a?"Already there:":"Wrote"} ${(0,r.k)(u)}
`);process.stdout.write(`
${F(t)}

${H(n)}`)}0&&(module.exports={init});
