# What a system's compiler and linker must be told, for every target.
if(WIN32)
  add_compile_definitions(NOMINMAX _WIN32_WINNT=0x0a00 _CRT_SECURE_NO_WARNINGS _USE_MATH_DEFINES)
  # The parsers' limits on depth count on the 8 MiB of stack that other systems give.
  if(MINGW)
    add_link_options(LINKER:--stack,8388608)
  else()
    add_link_options(LINKER:/STACK:8388608)
  endif()
endif()
if(MSVC)
  add_compile_options(/utf-8 /bigobj /permissive- $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
endif()
