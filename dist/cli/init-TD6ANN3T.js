var w=Object.defineProperty;var j=Object.getOwnPropertyDescriptor;var x=Object.getOwnPropertyNames;var R=Object.prototype.hasOwnProperty;var O=(e,t)=>{for(var o in t)w(e,o,{get:t[o],enumerable:!0})},A=(e,t,o,i)=>{if(t&&typeof t=="object"||typeof t=="function")for(let n of x(t))!R.call(e,n)&&n!==o&&w(e,n,{get:()=>t[n],enumerable:!(i=j(t,n))||i.enumerable});return e};var S=e=>A(w({},"__esModule",{value:!0}),e);var F={};O(F,{init:()=>q});module.exports=S(F);var l=require("./chunk-FYNRKEWB.js"),$=require("./chunk-SF644NUA.js"),r=require("./chunk-S35HC5A3.js"),h=require("node:fs"),c=require("node:path"),p=require("node:fs"),d=require("node:path"),z=/^(?:(?:[\w+]+:\/\/)?(?:[^@/]+@)?(?:codeload\.|www\.)?github\.com[:/]|github:)(\w[\w-]*\/[\w.-]+?)(?:\.git)?(?:[/#]|$)/;function b(e,t){try{return(0,r.Y)(JSON.parse((0,p.readFileSync)(e,"utf8")),t)}catch{return}}function T(e){let[,t,o=""]=/^(.*?)\/(node_modules\/.*)$/.exec(e.replaceAll("\\","/"))??[],i=t===void 0?[]:["node_modules/.package-lock.json","package-lock.json"],n=b((0,d.join)(e,"package.json"),["repository"]);return[...i.map(s=>b(`${t}/${s}`,["packages",o,"resolved"])),(0,p.existsSync)((0,d.join)(e,".git"))&&(0,l.b)(e,"config","--get","remote.origin.url"),typeof n=="string"?n.replace(/^(?=[\w-]+\/)/,"github:"):(0,r.Y)(n,["url"])].flatMap(s=>typeof s=="string"&&z.exec(s)?.[1]||[])[0]}function y(e=!1){return`permissions:
      contents: ${e?"write # to read the files, and to commit choice files":"read # to read the files"}
      pull-requests: write # to comment
      statuses: write # to set the status`}function k(e,t){return`concurrency:
  group: ${e}${t?`
  queue: max # runs wait their turn; otherwise a new one cancels the one that is waiting`:""}`}function N({branch:e,action:t,canQueue:o,commit:i}){return`name: Review rounds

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

${k("review-rounds-${{ github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.sha }}",o)}

jobs:
  report:
    name: Report
    if: github.event_name != 'issue_comment' || github.event.issue.pull_request
    runs-on: ubuntu-latest
    timeout-minutes: 15
    ${y(i)}
    steps:
      - uses: ${t} # zizmor: ignore[unpinned-uses] a major tag, so that fixes arrive; pin a commit if you prefer
        # A fork's token cannot set the status. review-rounds-forks.yml does, so this job need not stay red.
        continue-on-error: \${{ startsWith(github.event_name, 'pull_request') && github.event.pull_request.head.repo.full_name != github.repository }}
        with:${i?`
          commit: true # only here: nothing is committed to a fork`:""}
          # Repeat any input that you add here in review-rounds-forks.yml.
          pull-request: \${{ inputs.pull-request }}
`}function C({action:e,canQueue:t}){return`name: Review rounds for forks

on: # zizmor: ignore[dangerous-triggers] nothing is checked out: the fork's files are only read, as data
  workflow_run:
    workflows: [Review rounds]
    types: [completed]

permissions: {}

${k("review-rounds-fork-${{ github.event.workflow_run.head_sha }}",t)}

jobs:
  report:
    name: Report
    # A review's run may not show that its pull request is from a fork, so each one is followed up.
    if: github.event.workflow_run.event == 'pull_request_review' || (github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.head_repository.full_name != github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    ${y()}
    steps:
      - uses: ${e} # zizmor: ignore[unpinned-uses] a major tag, so that fixes arrive; pin a commit if you prefer
`}function E(e){return{".github/workflows/review-rounds.yml":N(e),".github/workflows/review-rounds-forks.yml":C(e)}}function W(e){let t=(...o)=>(0,l.b)(e,...o);return t("symbolic-ref","--short","refs/remotes/origin/HEAD").replace(/^origin\//,"")||(["main","master","trunk"].find(o=>t("branch","--list",o)||t("branch","--show-current")===o)??"main")}function G(e){let t=(0,l.b)(e,"remote","get-url","origin");return/^(\w+:\/\/)?([^@/]+@)?((ssh\.|www\.)?github\.com|[\w-]+\.ghe\.com)[:/]/i.test(t)}var _="OWNER/REPO@v1";function J(){let e=T((0,c.resolve)((0,h.realpathSync)(process.argv[1]??"."),"../.."));return e?`${e}@v1`:_}function M(e){return e!==_?`The workflows use the Action at ${e}. To use another, give --action.`:`The workflows cannot run yet: this installation does not say which GitHub repository hosts the Action.
Replace OWNER/REPO in both files with that repository, or run init again with --force --action owner/repo@v1.`}function P(e){let t={name:"review-rounds",target:"branch",enforcement:"active",conditions:{ref_name:{include:[`refs/heads/${e}`],exclude:[]}},rules:[{type:"required_status_checks",parameters:{strict_required_status_checks_policy:!0,required_status_checks:[{context:"review-rounds"}]}}]};return`What is left:

1. Merge these files into ${e} first. Commands and forks work only from there.

2. Then require the status "review-rounds". Until you do, nothing enforces the gate. As an admin:

   echo ${(0,r.Oa)(JSON.stringify(t))} | gh api --method POST 'repos/{owner}/{repo}/rulesets' --input -

3. Require up-to-date branches, or a merge queue. Otherwise two pull requests merged seconds apart can each bring a
   different copy. The command above requires up-to-date branches; with a queue, change "true" to "false" in it.
`}function q({branch:e,action:t=J(),force:o,commit:i}){let n=(0,r.jc)((0,c.resolve)("."))??(0,c.resolve)("."),s=e??W(n);if(!/^[^\s~^:?*[\\]+$/.test(s)||(0,r.m)(s))throw new r.h(`--branch: ${(0,r.q)(s)} is not the name of a branch. Give one such as main.`);if(!/^(\.\/[\w./-]*|[\w.-]+\/[\w./-]+@[\w./-]+)$/.test(t))throw new r.h(`--action: ${(0,r.q)(t)} is not an Action. Give owner/repo@ref.`);let m=Object.entries(E({branch:s,action:t,commit:i,canQueue:G(n)})).map(([u,a])=>{let f=(0,r.lc)((0,c.join)(n,u)),v=(0,h.existsSync)(f)?(0,h.readFileSync)(f,"utf8"):void 0;return{path:f,content:a,isCurrent:(0,r.l)(v,a),exists:v!==void 0}}),g=m.filter(({exists:u,isCurrent:a})=>u&&!a).map(({path:u})=>u);if(g.length&&!o)throw new r.h(`Nothing was written, because other content is in ${(0,r.r)(g)}. Move it away, or give --force to overwrite it.`);(0,$.a)(m.filter(({isCurrent:u})=>!u),o);for(let{path:u,isCurrent:a}of m)process.stdout.write(`${a?"Already there:":"Wrote"} ${(0,r.n)(u)}
`);process.stdout.write(`
${M(t)}

${P(s)}`)}0&&(module.exports={init});
