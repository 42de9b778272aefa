# Stands in for Zephyr's and ESP-IDF's build, as far as the module uses them.
cmake_minimum_required(VERSION 3.16)
project(application C ASM)

macro(zephyr_include_directories)
  include_directories(${ARGN})
endmacro()
macro(zephyr_library_named name)
  add_library(${name} STATIC)
endmacro()
macro(zephyr_library_sources)
  target_sources(tercel PRIVATE ${ARGN})
endmacro()
macro(zephyr_library_compile_definitions)
  target_compile_definitions(tercel PRIVATE ${ARGN})
endmacro()
macro(zephyr_library_compile_options)
  target_compile_options(tercel PRIVATE ${ARGN})
endmacro()

macro(idf_component_register)
  cmake_parse_arguments(component "" "" "SRCS;INCLUDE_DIRS" ${ARGN})
  set(COMPONENT_LIB tercel)
  add_library(tercel STATIC ${component_SRCS})
  target_include_directories(tercel PUBLIC ${component_INCLUDE_DIRS})
endmacro()

# Zephyr's C library defines these in every file that includes <string.h>.
if(ZEPHYR)
  add_compile_definitions(ALWAYS_INLINE=taken ARG_UNUSED=taken BUILD_ASSERT=taken STRINGIFY=taken
                          likely=taken unlikely=taken)
endif()

add_compile_options(-Wall -Wextra -Werror)
add_subdirectory(${MODULE} tercel)
