import { runHost } from "@tickhost/sdk";
import init, { Host } from "tickhost-wasm";

const loading = init().then(() => Host);
runHost(self, loading);
