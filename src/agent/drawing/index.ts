/**
 * Draw in RoboViz what an agent thinks. Positions are in metres in the agent's team frame.
 *
 * @module pitchsight/drawing
 */
export { type Color, DrawingSet, type DrawingPoint, type ShapeStyle } from "../debug/drawing-set.js";
export { RoboVizClient, type RoboVizOptions } from "./roboviz-client.js";
export { drawInRoboViz } from "./roboviz-plugin.js";
