FROM node:24-slim
WORKDIR /app

# dist/ holds everything but bullmq and ioredis. Once they are no longer optional, npm installs them at their locked versions.
COPY package.json package-lock.json ./
RUN npm pkg delete devDependencies peerDependenciesMeta && npm ci --ignore-scripts && npm cache clean --force
COPY dist dist

USER node
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]

# Without a shell in between, so that SIGTERM reaches the App.
CMD ["node", "dist/cli.js", "serve"]
