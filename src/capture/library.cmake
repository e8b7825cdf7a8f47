file(GLOB api_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/api/*")
framescope_run_script(api/generate-tables.ts DEPENDS ${api_sources}
  OUTPUT "${PROJECT_BINARY_DIR}/generated/webgpu_ops.inc" "${PROJECT_BINARY_DIR}/generated/webgpu_formats.inc")
add_dependencies(framescope_capture generate-tables)
target_link_libraries(framescope_capture PRIVATE PkgConfig::zstd)
