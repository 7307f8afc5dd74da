import {
  type Camera,
  Euler,
  type Material,
  Matrix4,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import { lamplit } from "../../../render/exposed";
import { Sight } from "../../../render/sight";
import { People } from "../../shared/people";
import type { Escalators } from "../fixtures/escalators";
import { shotOf } from "../happenings";
import { Catalogue } from "../items/catalogue";
import { heldName, MUZZLES } from "../models/held";
import { HeldThings } from "../models/held-things";
import { bodyPose, rideOf, yawOf } from "../poses";
import { shapeOf } from "../shapes";
import type { CityEntity, CityEvent, Entities, Vehicle } from "../types";
import { lean } from "../vehicles/lean";
import { isDog, isIndoors, isPerson, type Person, seatedShare } from "./activity";
import { Animator } from "./animator";
import { Arms } from "./arms";
import { Dogs } from "./dogs";
import { Garments } from "./garments";
import { type Costume, outfitOf } from "./outfits";
import { Signs } from "./signs";

/** A camera that a wall has pushed this near to a head would see it from inside. */
const HEAD_ROOM = 0.6;
/** Beyond this a person is a pixel or two. */
const RANGE = 350;
const ITEM_STANCES: Person["stance"][] = ["foot", "cover", "approaching"];
const [pose, step] = [new Matrix4(), new Matrix4()];
const [point, size] = [new Vector3(), new Vector3()];
const [held, aimed, angles] = [new Quaternion(), new Quaternion(), new Euler()];

/** What is kept of a person while they are in sight. */
interface Actor {
  animator: Animator;
  arms: Arms;
  outfit: Costume;
  muzzle: Vector3 | undefined;
  /** Where their right hand was last drawn. */
  hand: Vector3;
}

function layer(scene: Object3D, material: Material) {
  return { people: new People(scene, material), things: new HeldThings(scene, material) };
}

/** Draws players and pedestrians, with what they hold. Any number takes the same few draw calls. */
export class Crowd {
  private readonly sight: Sight;
  private readonly solid: ReturnType<typeof layer>;
  private readonly ghostly: ReturnType<typeof layer>;
  private readonly signs: Signs;
  private readonly garments: Garments;
  private readonly dogs: Dogs;
  private actors = new WeakMap<CityEntity, Actor>();

  constructor(
    scene: Object3D,
    private readonly camera: Camera,
    private readonly escalators: Escalators,
    private readonly catalogue = new Catalogue(),
  ) {
    this.sight = new Sight(camera);
    this.solid = layer(scene, lamplit());
    this.ghostly = layer(scene, Object.assign(lamplit(), { transparent: true, opacity: 0.5 }));
    this.garments = new Garments(scene, lamplit());
    this.dogs = new Dogs(scene, lamplit());
    this.signs = new Signs(scene, camera);
  }

  /** Forgets how everybody stood, so that nobody eases out of a pose from another time. */
  wipe(): void {
    this.actors = new WeakMap();
    this.dogs.wipe();
  }

  /** Has an event's entity act it out. Gives the muzzle of their gun, as it was last drawn. */
  play(event: CityEvent, on: CityEntity | undefined): Vector3 | undefined {
    const [shot, actor] = [shotOf(event), on && this.actors.get(on)];
    if (shot) actor?.arms.fire(shot.weapon);
    return actor?.muzzle;
  }

  /** Call after the camera has moved. */
  draw(entities: Entities, dtS: number): void {
    this.sight.refresh();
    for (const { people, things } of [this.solid, this.ghostly]) {
      people.clear();
      things.clear();
    }
    this.signs.begin(dtS);
    this.garments.clear();
    this.dogs.clear();
    const everyone = [...entities.values()].filter(isPerson);
    for (const it of everyone) if (!isDog(it)) this.drawPerson(it, rideOf(it, entities), dtS);
    // A lead runs to a hand that has been drawn by now.
    for (const dog of everyone.filter(isDog)) {
      if (!this.shows(dog, dog.pos)) continue;
      const walker = entities.get(dog.link);
      this.dogs.draw(dog, walker && this.actors.get(walker)?.hand, dtS);
      this.signs.draw(dog, this.dogs.head);
    }
  }

  private shows(person: Person, pos: Person["pos"]): boolean {
    return !isIndoors(person) && this.sight.includes(pos) && this.sight.distance(pos) <= RANGE;
  }

  private drawPerson(person: Person, ride: Vehicle | undefined, dtS: number): void {
    const { pos } = ride ?? person;
    const hasArrived = ride || person.ride === 0;
    if (!hasArrived || !this.shows(person, pos)) {
      return void this.actors.delete(person);
    }
    const actor = this.actors.get(person) ?? {
      animator: new Animator(),
      arms: new Arms(),
      outfit: outfitOf(person),
      muzzle: undefined,
      hand: new Vector3(),
    };
    this.actors.set(person, actor);
    const carried = !ride && person.grounded ? this.escalators.carrying(pos) : undefined;
    const figure = actor.animator.advance(person, ride, carried, dtS);
    const item = person.hand ? this.catalogue.item(person.hand) : undefined;
    const facing = person.yaw + (ride ? yawOf(ride) : 0);
    actor.arms.pose(figure, person, item?.weapon ?? "fists", facing, dtS);
    actor.muzzle = undefined;

    pose.makeRotationY(person.yaw).setPosition(person.pos[0], person.pos[1], person.pos[2]);
    if (ride) mount(person, ride);
    const head = point.set(0, figure.hipHeight + 0.7, 0).applyMatrix4(pose);
    if (head.distanceTo(this.camera.position) <= HEAD_ROOM) return;
    const isGhost = person.kind === "player" && person.ghost_ticks > 0;
    const { people, things } = isGhost ? this.ghostly : this.solid;
    people.drawFigure(actor.outfit, figure, pose);
    this.garments.draw(actor.outfit.garments, people);
    actor.hand.setFromMatrixPosition(people.hand);
    this.signs.draw(person, people.head);
    if (!item || !showsItem(person, actor.arms)) return;
    const grip = gripOf(people.hand, actor.arms, facing);
    things.add(heldName(item), grip);
    const muzzle = MUZZLES[item.weapon];
    actor.muzzle = muzzle && new Vector3(...muzzle).applyMatrix4(grip);
  }
}

/** It is put away while their hands are busy, and in a seat until they aim. */
function showsItem({ status, stance, depth }: Person, arms: Arms): boolean {
  if (status !== "awake" || depth === "swimming" || arms.hasThrown) return false;
  return stance === "seated" ? arms.raised > 0.5 : ITEM_STANCES.includes(stance);
}

/** What is held lies along the forearm, and along the aim once it is raised. */
function gripOf(hand: Matrix4, { raised, pitch, turn }: Arms, facing: number): Matrix4 {
  hand.decompose(point, held, size);
  held.slerp(aimed.setFromEuler(angles.set(-pitch, facing + turn, 0, "YXZ")), raised);
  return step.compose(point, held, size);
}

/** Takes `pose` from a vehicle's frame to the world's. A rider leans with their two-wheeler. */
function mount(person: Person, ride: Vehicle): void {
  const angle = lean(ride) * seatedShare(person, ride);
  const height = shapeOf(ride).ride_height_m;
  step
    .makeRotationZ(angle)
    .setPosition(-height * Math.sin(angle), height * (Math.cos(angle) - 1), 0);
  pose.premultiply(step).premultiply(bodyPose(ride, step));
}
