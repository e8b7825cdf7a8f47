if(NOT MSVC)
  # Beast takes twice as long to compile at -O2, and the browser is the slow end of both sockets.
  set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/http_server.cpp" "${CMAKE_CURRENT_LIST_DIR}/web_socket.cpp"
                              PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CONFIG:Release,Sanitize,Fuzz>:-Og>)
endif()
if(WIN32)
  target_link_libraries(framescope_browser PRIVATE ws2_32 mswsock)
endif()
target_link_libraries(framescope_browser PRIVATE Boost::url)
# Under Clang, the places that Asio notes would put the source folder's path in the program.
target_compile_definitions(framescope_browser PRIVATE BOOST_DISABLE_CURRENT_LOCATION)
