if(TARGET webgpu_tests)
  # Some of them replay a real page, which they capture first.
  target_link_libraries(webgpu_tests PRIVATE framescope_record)
endif()
