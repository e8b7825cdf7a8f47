file(GLOB_RECURSE result_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/api/*result*.ts" "${PROJECT_SOURCE_DIR}/api/results/*")
framescope_run_script(api/generate-results.ts DEPENDS ${result_sources} web/probe/live/results.ts
  OUTPUT "${PROJECT_BINARY_DIR}/generated/results/results.hpp" "${PROJECT_BINARY_DIR}/generated/results/writers.inc")
add_dependencies(framescope_results generate-results)
