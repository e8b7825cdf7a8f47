framescope_run_script(tools/character-widths.ts OUTPUT "${PROJECT_BINARY_DIR}/generated/character_widths.inc")
target_compile_definitions(framescope_base PRIVATE FRAMESCOPE_VERSION="${PROJECT_VERSION}")
add_dependencies(framescope_base bundle-web character-widths)
