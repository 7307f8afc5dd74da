import { type Shape, type ShapeName, SHAPES } from "../shapes";
import type { Bodywork } from "./bodywork";
import { fireTruck, garbageTruck, rig, trailer, truck } from "./lorries";
import { buggy, tractor } from "./off-road";
import { compact, limo, muscle, pickup, sedan, sports, supercar, suv, wagon } from "./private-cars";
import { police, taxi } from "./service-cars";
import { motorbike, scooter } from "./two-wheelers";
import { ambulance, bus, iceCreamVan, van } from "./vans";
import type { VehicleModel } from "./vehicle-model";

const BUILDERS: Record<ShapeName, (shape: Shape) => Bodywork> = {
  compact,
  sedan,
  wagon,
  sports,
  muscle,
  supercar,
  suv,
  buggy,
  van,
  truck,
  rig,
  motorbike,
  police,
  taxi,
  bus,
  ambulance,
  fire_truck: fireTruck,
  garbage_truck: garbageTruck,
  pickup,
  limo,
  scooter,
  ice_cream_van: iceCreamVan,
  tractor,
  trailer,
};

const built = new Map<ShapeName, VehicleModel>();

/** A class's model, which is built when it is first wanted. */
export function modelOf(name: ShapeName): VehicleModel {
  const model = built.get(name) ?? BUILDERS[name](SHAPES[name]).model();
  built.set(name, model);
  return model;
}
