"""Drawing a posed head with OpenGL. It needs moderngl and EGL, and no screen or graphics card."""

from typing import Any

import moderngl
import numpy as np

from facetop.lab.render.head import Head
from facetop.lab.render.paint import TEXTURE_CM

PICTURE_PX = 288

_PROJECT = """
uniform mat3 turn; uniform float distance_cm;
vec4 project(vec3 p) {
    p = turn * (p - vec3(0, 0, 4));
    float w = (distance_cm - p.z) / (distance_cm - 5);
    return vec4(p.x / 14, -p.y / 14, -p.z / 40 * w, w);
}"""
_HEAD_VERTEX = f"""#version 330
{_PROJECT}
uniform vec3 lamp; uniform float fill;
in vec3 place, normal, rest_place, rest_normal; in vec4 marks;
out vec3 at; out vec2 uv; out vec4 mark; out float shade, lit, shine;
float light(vec3 n, vec3 l) {{ return fill + max(dot(normalize(n + 1e-9), l), 0); }}
void main() {{
    gl_Position = project(place);
    at = place; mark = marks;
    uv = vec2(rest_place.x, -rest_place.y) / {TEXTURE_CM} + 0.5;
    lit = light(turn * normal, lamp) / (fill + 1);
    shade = clamp(light(turn * normal, lamp) / light(rest_normal, vec3(0, 0.2, 0.98)), 0.15, 1.35);
    shine = pow(max(dot(normalize(turn * normal + 1e-9), normalize(lamp + vec3(0, 0, 1))), 0), 24);
}}"""
# mark: the kind of surface, how opaque it is, how much of an eyelid it is, and a value of the surface's own.
_HEAD_FRAGMENT = """#version 330
uniform sampler2D skin, creases_a, creases_b, creases_c;
uniform mat3x4 depth_left, depth_right; uniform vec4 irises, under_tongue;
uniform vec3 tongue, iris, sclera, teeth, flesh, lid;
uniform vec2 blink, lid_y;
uniform float iris_cm, mouth_light, lashes, liner, liner_cm, sockets, tongue_light, coat, gloss, mottle;
uniform mat2x4 slits;
uniform mat3x4 shadows;
in vec3 at; in vec2 uv; in vec4 mark; in float shade, lit, shine; out vec4 colour;
void main() {
    int kind = int(mark.x + 0.5);
    bool left = at.x > 0;
    vec3 c; float alpha = mark.y, shut = left ? blink.x : blink.y;
    if (kind == 0) {
        c = mix(texture(skin, uv).rgb, lid, mark.z * shut);
        vec4 slit = slits[left ? 0 : 1];
        float along = (at.x - slit.x) / slit.z, off = (at.y - mix(slit.y, slit.w, along * along)) / liner_cm;
        c *= 1 - liner * smoothstep(0.6, 0.95, shut) * exp(-off * off)
            * (1 - smoothstep(0.85, 1.25, abs(along)));
        mat3x4 depth = depth_right + (depth_left - depth_right) * smoothstep(-1, 1, at.x);
        float crease = dot(texture(creases_a, uv), depth[0]) + dot(texture(creases_b, uv), depth[1])
            + dot(texture(creases_c, uv), depth[2]);
        c = (c * shade + gloss * shine) * (1 - clamp(crease, -0.2, 0.6) * vec3(0.85, 1, 1));
    } else if (kind == 1) {
        c = flesh * (0.3 + 0.7 * lit)
            * mix(0.06 + 0.4 * mouth_light * mouth_light, 0.9,
                  pow(clamp((at.z - 3.5) / 7, 0, 1), 2.6 - 2 * mouth_light));
    } else if (kind == 2) {
        c = teeth * (0.3 + 0.7 * lit) * mix(0.25, 1, smoothstep(7, 10.2, mark.w));
    } else if (kind == 3) {
        vec2 d = at.xy - (left ? irises.xy : irises.zw);
        float r = length(d) / iris_cm;
        c = mix(iris * (1.15 - 0.6 * r * r) * smoothstep(0.3, 0.45, r),
                sclera * (0.35 + 0.65 * lit), smoothstep(0.92, 1.1, r));
        c *= mix(0.45, 1, smoothstep(0, 0.4, (left ? lid_y.x : lid_y.y) - at.y));
        c += 0.6 * (1 - smoothstep(0.04, 0.12, length(d - vec2(0.1, 0.14))));
        c *= 1 - smoothstep(0.7, 0.9, shut);
    } else if (kind == 4) {
        c = tongue * tongue_light * (0.45 + 0.65 * lit) * mix(mark.w, 1, 0.6 * mouth_light);
        c *= 1 + mottle * sin(4 * at.x + 3 * sin(5 * at.y + 40 * coat)) * sin(3 * at.y + sin(6 * at.x));
        c += gloss * shine * shine;
        c = mix(c, vec3(c.r) * vec3(1, 0.85, 0.85), coat * exp(-at.x * at.x));
    } else if (kind == 5) {
        c = mix(lid, flesh, 0.4) * 0.6;
    } else {
        c = lid * 0.12; alpha = lashes * (1 - 0.85 * shut);
    }
    if (kind != 4) {
        vec2 under = (at.xy - under_tongue.xy) / vec2(2.3, under_tongue.z);
        c *= 1 - under_tongue.w * (1 - smoothstep(0.7, 1.25, length(under)));
    }
    vec2 socket = (vec2(abs(at.x), at.y) - vec2(2.8, 4)) / vec2(2.2, 1.2);
    for (int i = 0; i < 3; i++) {  // cast shadows and highlights: x, y, width, depth
        vec2 off = (at.xy - shadows[i].xy) / vec2(shadows[i].z, i == 0 ? 1.7 : shadows[i].z);
        c *= 1 - shadows[i].w * (1 - smoothstep(0.5, 1.3, length(off)));
    }
    colour = vec4(c * (1 - sockets * exp(-dot(socket, socket))), alpha);
}"""
_SHEET_VERTEX = f"""#version 330
{_PROJECT}
uniform float z; in vec2 corner; out vec2 uv;
void main() {{
    gl_Position = project(vec3(corner * {TEXTURE_CM}, z));
    uv = vec2(corner.x, -corner.y) + 0.5;
}}"""
_SHEET_FRAGMENT = """#version 330
uniform sampler2D sheet; in vec2 uv; out vec4 colour;
void main() { colour = texture(sheet, uv); }"""
_BACKDROP_Z, _FRONT_Z = 3.0, 11.2


class Rasteriser:
    """An offscreen OpenGL renderer of the 3D head, which makes square pictures of `side_px`."""

    def __init__(self, head: Head, side_px: int = PICTURE_PX) -> None:
        self._gl: Any = moderngl.create_context(standalone=True, backend="egl")  # type: ignore[arg-type]
        gl, count = self._gl, len(head.vertices)
        self._target = gl.simple_framebuffer((side_px, side_px))
        self._target.use()
        self._head: Any = gl.program(vertex_shader=_HEAD_VERTEX, fragment_shader=_HEAD_FRAGMENT)
        self._sheet: Any = gl.program(vertex_shader=_SHEET_VERTEX, fragment_shader=_SHEET_FRAGMENT)
        self._posed, self._resting = gl.buffer(reserve=count * 24), gl.buffer(reserve=count * 40)
        self._mesh = gl.vertex_array(
            self._head,
            [
                (self._posed, "3f 3f", "place", "normal"),
                (self._resting, "3f 3f 4f", "rest_place", "rest_normal", "marks"),
            ],
            gl.buffer(head.triangles.astype(np.int32).tobytes()),
        )
        corners = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32)
        self._quad = gl.vertex_array(self._sheet, [(gl.buffer(corners.tobytes()), "2f", "corner")])
        self._textures: list[Any] = []
        for unit, name in enumerate(("skin", "creases_a", "creases_b", "creases_c")):
            self._head[name] = unit

    def dress(self, resting: np.ndarray, textures: list[np.ndarray]) -> None:
        """Upload one synthetic person's vertex data and textures to OpenGL, in place of the last person's.

        Args:
            resting: Each vertex's position, normal and shading attributes, with the face at rest.
            textures: In order, the skin, three wrinkle maps of four channels each, the background, and the
                overlay of glasses and fringe.
        """
        self._resting.write(resting.astype(np.float32).tobytes())
        for texture in self._textures:
            texture.release()
        self._textures = []
        for unit, pixels in enumerate(textures):
            dtype = "f1" if pixels.dtype == np.uint8 else "f4"
            texture = self._gl.texture(pixels.shape[:2], pixels.shape[2], pixels.tobytes(), dtype=dtype)
            texture.repeat_x = texture.repeat_y = False
            texture.use(unit)
            self._textures.append(texture)

    def draw(
        self, vertices: np.ndarray, normals: np.ndarray, settings: dict[str, Any], bare: bool
    ) -> np.ndarray:
        """Render the posed head as a BGR picture.

        `settings` are shader uniforms; `bare` omits glasses and fringe.
        """
        for name, value in settings.items():
            for program in (self._head, self._sheet):
                if program.get(name, None) is not None:
                    program[name].write(np.asarray(value, np.float32).T.tobytes())
        self._posed.write(np.hstack([vertices, normals]).astype(np.float32).tobytes())
        self._target.clear()
        self._draw_sheet(4, _BACKDROP_Z)
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        self._mesh.render()
        if not bare:
            self._draw_sheet(5, _FRONT_Z)
        pixels = np.frombuffer(self._target.read(components=4), np.uint8).reshape(*self._target.size, 4)
        return np.ascontiguousarray(pixels[..., 2::-1])

    def _draw_sheet(self, unit: int, z: float) -> None:
        self._gl.enable_only(moderngl.BLEND)
        self._sheet["sheet"], self._sheet["z"] = unit, z
        self._quad.render(moderngl.TRIANGLE_STRIP)
