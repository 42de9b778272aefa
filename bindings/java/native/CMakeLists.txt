# The JNI library, with Tercel's C library inside. It is installed into the jar's resources.
cmake_minimum_required(VERSION 3.16)
project(tercel_jni LANGUAGES C)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(TERCEL_ARCHIVE "" CACHE FILEPATH "A libtercel.a to link, in place of compiling one")
set(JDK "" CACHE PATH "The home of a JDK")

# Zig's linker makes no macOS bundle, and Java loads either kind.
set(kind MODULE)
if(APPLE)
  set(kind SHARED)
endif()
add_library(tercel_jni ${kind} keys.c requests.c signatures.c)
file(GLOB platform_header ${JDK}/include/*/jni_md.h)
get_filename_component(platform_folder ${platform_header} DIRECTORY)
target_include_directories(tercel_jni PRIVATE ${root}/lib/include ${JDK}/include ${platform_folder})
set_target_properties(tercel_jni PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
if(NOT MSVC)
  target_compile_options(tercel_jni PRIVATE -O2 -Wall -Wextra -Wno-unused-parameter)
endif()

if(TERCEL_ARCHIVE)
  target_link_libraries(tercel_jni PRIVATE ${TERCEL_ARCHIVE})
else()
  add_subdirectory(${root} tercel EXCLUDE_FROM_ALL)
  target_link_libraries(tercel_jni PRIVATE tercel::tercel)
endif()

# The names are those of System.mapLibraryName.
if(WIN32)
  # A cross build has another system's jni_md.h, which differs only in this.
  target_compile_definitions(tercel_jni PRIVATE "JNIEXPORT=__declspec(dllexport)")
  target_link_libraries(tercel_jni PRIVATE bcrypt)
  set_target_properties(tercel_jni PROPERTIES PREFIX "")
elseif(APPLE)
  set_target_properties(tercel_jni PROPERTIES SUFFIX .dylib)
else()
  target_link_options(tercel_jni PRIVATE LINKER:-Bsymbolic)
endif()
string(TOLOWER ${CMAKE_SYSTEM_PROCESSOR} processor)
string(REGEX REPLACE "^amd64$" x86_64 processor ${processor})
string(REGEX REPLACE "^arm64$" aarch64 processor ${processor})
install(TARGETS tercel_jni DESTINATION ${processor})
