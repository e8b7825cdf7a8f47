file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/api/*")
set(tables ops.inc webgpu_formats.inc webgpu_flags.inc webgpu_views.inc webgpu_edits.inc
  webgl_constants.inc webgl_draws.inc webgl_arguments.inc webgl_formats.inc)
list(TRANSFORM tables PREPEND "${PROJECT_BINARY_DIR}/generated/")
framescope_run_script(api/generate-tables.ts DEPENDS ${api_sources} OUTPUT ${tables})
add_dependencies(framescope_capture generate-tables)
target_link_libraries(framescope_capture PRIVATE zstd)
