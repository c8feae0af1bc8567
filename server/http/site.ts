import express from "express";
import type { Router } from "express";
import type { Core } from "../core.ts";

export function siteRouter(_core: Core): Router {
  return express.Router();
}
