# The filters of FLIP run for every picture that is tried, and are several times as fast once vectorised.
if(NOT MSVC)
  set_source_files_properties(src/optimize/flip.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
endif()
