target_link_libraries(framescope_base PRIVATE PkgConfig::xxhash PkgConfig::spng PkgConfig::crypto PkgConfig::utf8proc)
target_compile_definitions(framescope_base PRIVATE FRAMESCOPE_VERSION="${PROJECT_VERSION}")
add_dependencies(framescope_base bundle-web)
