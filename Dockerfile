FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
COPY client-sdk/package.json client-sdk/
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build

FROM node:24-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
COPY client-sdk/package.json client-sdk/
RUN npm ci --omit=dev --omit=optional --ignore-scripts --workspaces=false

FROM node:24-slim
WORKDIR /app
ENV NODE_ENV=production FAIRDEAL_DATA=/data
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/dist dist
RUN install -d -o 1000 -g 1000 -m 700 /data
USER 1000:1000
VOLUME /data
EXPOSE 2567
HEALTHCHECK --interval=10s --start-period=20s CMD ["node", "-e", "fetch(`http://localhost:${process.env.PORT ?? 2567}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
# Node is the first process, so SIGTERM reaches it and it hands its sessions over.
ENTRYPOINT ["node", "dist/server/cli/main.js"]
CMD ["serve"]
