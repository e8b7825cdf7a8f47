if(FRAMESCOPE_TESTS)
  # Lets the browser tests make reports from data of their own.
  add_executable(render_report EXCLUDE_FROM_ALL tests/support/render_report.cpp)
  set_target_properties(render_report PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_include_directories(render_report PRIVATE tests)
  target_link_libraries(render_report PRIVATE framescope_report)
  add_dependencies(test_fixtures render_report)
endif()
