import {
  BufferGeometry,
  CanvasTexture,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  IcosahedronGeometry,
  InstancedMesh,
  MeshLambertMaterial,
  Object3D,
  Points,
  PointsMaterial,
  SRGBColorSpace,
  Vector3,
} from "three";
import { scatter } from "../../../math";
import { penFor } from "./floor-paint";
import type { Extent } from "./outline";

const STARS = 900;
const ROCKS = 46;

/** The void: its glow, its stars, rubble that drifts under the floor, and the light. */
export class Backdrop extends Group {
  readonly sky: CanvasTexture;

  constructor({ centre, radius }: Extent, tint: string) {
    super();
    this.position.set(centre.x, 0, centre.y);
    this.sky = skyOf(tint);

    const stars = Array.from({ length: STARS }, (_, index) =>
      new Vector3().setFromSphericalCoords(
        radius * (9 + 6 * scatter(index, 1)),
        Math.acos(1.4 * scatter(index, 2) - 1),
        2 * Math.PI * scatter(index, 3),
      ),
    );
    const twinkle = new PointsMaterial({ color: "#8fa0d0", size: 1.6, sizeAttenuation: false });
    this.add(new Points(new BufferGeometry().setFromPoints(stars), twinkle));

    const stone = new MeshLambertMaterial({ color: "#161b2e", flatShading: true });
    const rocks = new InstancedMesh(new IcosahedronGeometry(), stone, ROCKS);
    const rock = new Object3D();
    for (let index = 0; index < ROCKS; index++) {
      const [away, down, size] = [4, 5, 6].map((salt) => scatter(index, salt)) as [
        number,
        number,
        number,
      ];
      rock.position.setFromCylindricalCoords(
        radius * (1.3 + 1.5 * away),
        index * 2.4,
        -9 - radius * down,
      );
      rock.rotation.set(index, index * 2, 0);
      rock.scale.set(1, 0.6 + away, 0.8).multiplyScalar(radius * (0.015 + 0.07 * size ** 3));
      rock.updateMatrix();
      rocks.setMatrixAt(index, rock.matrix);
    }
    const sun = new DirectionalLight("#fff2e0", 2.2);
    sun.position.set(-0.5, 1, 0.7);
    sun.target = this;
    this.add(rocks, sun);
    const ambient = new HemisphereLight("#dce6ff", "#39304f", 1.5);
    // It takes its direction from its place in the world.
    ambient.position.set(-centre.x, 1, -centre.y);
    this.add(ambient);
  }
}

function skyOf(tint: string): CanvasTexture {
  const pen = penFor(256);
  const glow = pen.createRadialGradient(128, 150, 0, 128, 150, 190);
  glow.addColorStop(0, new Color("#161d3d").lerp(new Color(tint), 0.025).getStyle());
  glow.addColorStop(1, "#060813");
  pen.fillStyle = glow;
  pen.fillRect(0, 0, 256, 256);
  return Object.assign(new CanvasTexture(pen.canvas), { colorSpace: SRGBColorSpace });
}
