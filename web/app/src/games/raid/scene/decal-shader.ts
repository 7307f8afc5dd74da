export const MOST_CORNERS = 64;

/** The shader's numbers for these are their places. */
export const PATTERNS = [
  "none",
  "stripes",
  "mesh",
  "dots",
  "rings",
  "crosses",
  "in",
  "out",
  "ahead",
  "back",
] as const;

export const VERTEX = /* glsl */ `
  uniform vec4 bounds;
  varying vec2 local;
  varying vec2 arena;

  void main() {
    local = mix(bounds.xy, bounds.zw, uv);
    vec4 world = modelMatrix * vec4(local.x, 0.0, local.y, 1.0);
    arena = world.xz;
    gl_Position = projectionMatrix * viewMatrix * world;
  }
`;

export const FRAGMENT = /* glsl */ `
  // A ring or a slice of one (inner, outer, half angle), a box (half width, half length, middle),
  // or a polygon.
  uniform int form;
  uniform vec3 size;
  uniform vec2 corners[${MOST_CORNERS}];
  uniform int cornerCount;
  uniform float side;
  // The fill runs from x to y: outwards, or ahead if z is set.
  uniform vec3 course;
  uniform float fill;
  uniform vec3 color;
  // The opacity of the body, the edge and the pattern, and of all of them.
  uniform vec4 weights;
  uniform int pattern;
  uniform float time;
  uniform sampler2D floorMap;
  uniform vec3 floorBox;
  varying vec2 local;
  varying vec2 arena;

  const float PI = 3.14159265;

  float toPolygon(vec2 p) {
    float least = 1e9;
    float outside = 1.0;
    vec2 b = corners[cornerCount - 1];
    for (int i = 0; i < cornerCount; i++) {
      vec2 a = corners[i];
      vec2 edge = b - a;
      vec2 away = p - a;
      float share = clamp(dot(away, edge) / max(dot(edge, edge), 1e-9), 0.0, 1.0);
      least = min(least, length(away - edge * share));
      if ((a.y > p.y) != (b.y > p.y) && away.x < away.y / edge.y * edge.x) outside = -outside;
      b = a;
    }
    return least * outside;
  }

  // Below zero inside.
  float toEdge(vec2 p) {
    if (form == 2) return toPolygon(p);
    if (form == 1) {
      vec2 over = abs(p - vec2(0.0, size.z)) - size.xy;
      return max(over.x, over.y);
    }
    float r = length(p);
    float ring = size.x > 0.0 ? max(r - size.y, size.x - r) : r - size.y;
    if (size.z >= PI) return ring;
    float over = atan(abs(p.x), -p.y) - size.z;
    return max(ring, r * sin(clamp(over, -PI / 2.0, PI / 2.0)));
  }

  float within(float gap, float reach, float blur) {
    return 1.0 - smoothstep(reach - blur, reach + blur, gap);
  }

  float lines(float at, float period, float width, float blur) {
    return within(abs(fract(at / period) - 0.5) * period, width / 2.0, blur);
  }

  float chevrons(float along, float across, float period, float blur) {
    return lines(along + abs(across) - time * 2.0, period, 0.38, blur) * within(abs(across), 0.55, blur);
  }

  float marks(vec2 p, float blur) {
    vec2 cell = abs(fract(arena / 1.6) - 0.5) * 1.6;
    if (pattern == 1) return lines((arena.x + arena.y) * 0.707, 1.3, 0.42, blur);
    if (pattern == 2) return max(lines(arena.x + arena.y, 1.2, 0.2, blur), lines(arena.x - arena.y, 1.2, 0.2, blur));
    if (pattern == 3) return within(length(fract(p) - 0.5), 0.13, blur);
    if (pattern == 4) return lines(length(p), 0.9, 0.1, blur);
    if (pattern == 5) return within(min(cell.x, cell.y), 0.08, blur) * within(max(cell.x, cell.y), 0.32, blur);
    if (pattern == 6 || pattern == 7) {
      float r = length(p);
      float sector = PI / (size.y > 9.0 ? 6.0 : 3.0);
      float turn = (fract(atan(p.x, p.y) / sector + 0.5) - 0.5) * sector;
      float along = r * cos(turn) * (pattern == 6 ? -1.0 : 1.0);
      return chevrons(along, r * sin(turn), size.y > 9.0 ? 3.2 : 1.4, blur) * smoothstep(0.9, 2.0, r);
    }
    if (pattern < 8) return 0.0;
    float across = (fract(p.x / 3.5 + 0.5) - 0.5) * 3.5;
    return chevrons(pattern == 8 ? -p.y : p.y, across, size.x > 9.0 ? 3.2 : 1.4, blur);
  }

  void main() {
    float blur = length(fwidth(local)) * 0.45;
    float depth = -toEdge(local) * side;
    float inside = smoothstep(-blur, blur, depth);
    float onFloor = texture2D(floorMap, (arena - floorBox.xy) / floorBox.z).a;
    if (inside * onFloor <= 0.0) discard;

    float behind = mix(course.x, course.y, fill) - (course.z > 0.0 ? -local.y : length(local));
    float filled = fill < 0.0 ? 0.0 : smoothstep(-blur, blur, behind);
    float front = filled * exp(-max(behind, 0.0) * 2.2);
    float edge = within(depth, max(0.11, blur * 2.0), blur) * weights.y;
    float glow = exp(-max(depth, 0.0) * 1.6) * weights.y;
    float mark = marks(local, blur) * weights.z;

    float alpha = weights.x * (1.0 + 1.1 * filled + 1.2 * front + glow);
    alpha = 1.0 - (1.0 - min(alpha, 1.0)) * (1.0 - mark) * (1.0 - edge);
    vec3 lit = mix(color, vec3(1.0), max(edge * 0.45, max(front * 0.2, mark * mark * 0.5)));
    gl_FragColor = vec4(lit, alpha * inside * onFloor * weights.w);
  }
`;
