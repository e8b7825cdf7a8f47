// Chromium accepts this experimental extension, and framescope's front end does not know it.
enable chromium_experimental_resource_table;

@fragment fn unknown() -> @location(0) vec4f {
  return vec4f(1);
}
