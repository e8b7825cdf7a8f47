# Bundles the pages that use npm packages: the examples, and the engine scenes that only tests need.

function(framescope_bundle_pages target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*")
  set(stamp "${PROJECT_BINARY_DIR}/${target}/pages.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND "${NODE}" tools/run.mjs tools/bundle-pages.ts "${folder}" "${PROJECT_BINARY_DIR}/${target}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS tools/bundle-pages.ts package-lock.json ${sources}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Bundling ${folder}")
  add_custom_target(${target}_pages ${ARGN} DEPENDS "${stamp}")
endfunction()

framescope_bundle_pages(examples examples ALL)
framescope_bundle_pages(engines tests/engines)

# What the browser tests need beyond the product.
add_custom_target(test_fixtures)
add_dependencies(test_fixtures engines_pages)
