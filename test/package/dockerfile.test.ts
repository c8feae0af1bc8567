// Carries out the Dockerfile's own instructions with a folder for each stage, since CI has no Docker engine.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { freePort } from "../harness/process.ts";
import { copyProject, emptyFolder, expectTheMainJob, serve, sh } from "./project.ts";

const root = emptyFolder();
afterAll(() => rmSync(root, { recursive: true }));

async function buildImage() {
  const [project, context] = [join(root, "project"), join(root, "context")];
  await copyProject(project);
  mkdirSync(context);
  // .dockerignore leaves everything out but what it lists.
  const listed = [...readFileSync(".dockerignore", "utf8").matchAll(/^!(.+)$/gm)].map(([, name]) => name);
  await sh(project, `cp -r ${listed.join(" ")} ${context}`);

  let stage;
  for (const [, instruction, rest] of readFileSync("Dockerfile", "utf8").matchAll(/^([A-Z]+) (.+)$/gm)) {
    const words = rest.split(" ");
    const inStage = (text) => text.replaceAll(/(?<=^|[ =])\//g, `${stage.root}/`);
    if (instruction === "FROM") {
      expect(words[0]).toBe("node:24-slim");
      stage = { root: join(root, words[2] ?? "image"), env: {} };
    } else if (instruction === "WORKDIR") {
      mkdirSync((stage.cwd = inStage(rest)), { recursive: true });
    } else if (instruction === "ENV") {
      Object.assign(stage.env, Object.fromEntries(words.map((pair) => inStage(pair).split("="))));
    } else if (instruction === "RUN") {
      await sh(stage.cwd, inStage(rest), stage.env);
    } else if (instruction === "COPY") {
      const from = words[0].startsWith("--from=")
        ? join(root, words.shift().slice("--from=".length))
        : context;
      const target = words.pop();
      for (const source of words) {
        const to = join(stage.cwd, target, target.endsWith("/") ? basename(source) : "");
        cpSync(join(from, source), to, { recursive: true, verbatimSymlinks: true });
      }
    } else {
      expect(["USER", "VOLUME", "EXPOSE", "HEALTHCHECK", "ENTRYPOINT", "CMD"]).toContain(instruction);
      stage[instruction] = rest.endsWith("]") ? JSON.parse(rest.slice(rest.indexOf("["))) : rest;
    }
  }
  return stage;
}

// The Dockerfile's steps run as root, as they do in Docker.
test("the image has production packages only, plays a game as its own user, is healthy and stops cleanly", async () => {
  const image = await buildImage();
  for (const name of ["typescript", "jest", "vite"])
    expect(existsSync(join(image.cwd, "node_modules", name))).toBe(false);

  const [uid, gid] = image.USER.split(":").map(Number);
  // After Node has loaded, since this machine's Node may be in a folder that the user cannot read.
  const becomeUser = `data:text/javascript,if(process.getuid()===0){process.setgid(${gid});process.setuid(${uid})}`;
  const [node, ...args] = [...image.ENTRYPOINT, ...image.CMD];
  const env = { ...image.env, PORT: await freePort() };
  const url = `http://127.0.0.1:${env.PORT}`;
  const healthCheck = () => sh(image.cwd, image.HEALTHCHECK.map((word) => `'${word}'`).join(" "), env);

  const stop = await serve(image.cwd, [node, "--import", becomeUser, ...args], env, url);
  try {
    await expectTheMainJob(url);
    await healthCheck();
  } finally {
    expect(await stop()).toBe(0);
  }
  await expect(healthCheck()).rejects.toMatchObject({ code: 1 });
  const database = statSync(join(image.root, image.VOLUME, "fairdeal.sqlite"));
  expect([database.uid, database.mode & 0o077]).toEqual([1000, 0]);
}, 600_000);
