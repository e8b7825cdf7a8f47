fn clouds(direction: vec3f) -> vec3f {
  var place = direction.xz / (abs(direction.y) + 0.15) * 1.5;
  var cover = 0.0;
  var weight = 0.5;
  for (var octave = 0; octave < 64; octave++) {
    cover += weight * sin(place.x + 1.7 * sin(place.y)) * cos(place.y + 1.3 * cos(place.x * 0.7));
    place = mat2x2(1.6, 1.2, -1.2, 1.6) * place + 3.1;
    weight *= 0.5;
  }
  return mix(vec3(0.15, 0.35, 0.8), vec3(1.0), smoothstep(-0.1, 0.6, cover));
}
