# One program for each file in fuzz/. Outside `./dev fuzz` they are only there to be linted.
option(FRAMESCOPE_FUZZ "Link the fuzzers with libFuzzer" OFF)

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(${name} PRIVATE framescope_webgl)
  target_link_options(${name} PRIVATE $<$<BOOL:${FRAMESCOPE_FUZZ}>:-fsanitize=fuzzer>)
endforeach()
