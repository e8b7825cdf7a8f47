# Bundles web/ into build/web/, and embeds the bundles in the program.

# Defines the command that bundles a TypeScript build script and runs it with the build folder as its argument.
function(framescope_run_script script)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OUTPUT;DEPENDS")
  get_filename_component(name "${script}" NAME_WE)
  add_custom_command(
    OUTPUT "${PROJECT_BINARY_DIR}/generated/${name}.stamp"
    BYPRODUCTS ${arg_OUTPUT}
    COMMAND "${NODE}" tools/run.mjs "${script}" "${PROJECT_BINARY_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${PROJECT_BINARY_DIR}/generated/${name}.stamp"
    DEPENDS "${script}" package-lock.json ${arg_DEPENDS}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Running ${script}")
  add_custom_target(${name} DEPENDS "${PROJECT_BINARY_DIR}/generated/${name}.stamp")
endfunction()

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/* api/*)
framescope_run_script(tools/bundle-web.ts OUTPUT "${PROJECT_BINARY_DIR}/generated/embedded_assets.inc"
                      DEPENDS ${web_sources} tools/light-probe.ts tools/notices.ts tools/npm-package.ts docs/probe.md README.md)
