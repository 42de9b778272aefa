cmake_minimum_required(VERSION 3.16)
project(tercel VERSION 0.3.0 DESCRIPTION "Falcon and provisional FN-DSA signatures" LANGUAGES C)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(can_share ON)
if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  set(can_share OFF)
endif()
option(TERCEL_SHARED "Build the shared library beside the static one" ${can_share})
set(TERCEL_DEFINITIONS "" CACHE STRING "Switches of lib/base/config.h, as a list")
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(TERCEL_INSTALL "Install the library; off by default inside another project" ${top_level})

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND top_level)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  set(CMAKE_C_FLAGS_RELEASE "-O2" CACHE STRING "" FORCE)
endif()

# Every file guards itself and needs no flags of its own. The assembly is for a Cortex-M, and
# elsewhere its empty objects would switch off CET and BTI.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS lib/*.c)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT MSVC)
  enable_language(ASM)
  file(GLOB_RECURSE assembly CONFIGURE_DEPENDS lib/*.S)
  list(APPEND sources ${assembly})
endif()
add_library(tercel_objects OBJECT ${sources})
target_include_directories(tercel_objects PRIVATE lib lib/include)
target_compile_definitions(tercel_objects PRIVATE ${TERCEL_DEFINITIONS})
set_target_properties(tercel_objects PROPERTIES
  C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ${can_share})

file(STRINGS lib/flags.txt flags REGEX "^-f")
if(NOT MSVC)
  target_compile_options(tercel_objects PRIVATE ${flags} -Wall -Wextra)
elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  list(TRANSFORM flags PREPEND /clang:)
  target_compile_options(tercel_objects PRIVATE ${flags})
endif()

# A parent with no build type would leave the library unoptimised, and 30 times slower.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_C_FLAGS MATCHES "(^| )[-/]O")
  target_compile_options(tercel_objects PRIVATE -O2)
endif()

add_library(tercel STATIC $<TARGET_OBJECTS:tercel_objects>)
set(libraries tercel)
if(TERCEL_SHARED)
  target_compile_definitions(tercel_objects PRIVATE TERCEL_BUILDING_SHARED)
  add_library(tercel_shared SHARED $<TARGET_OBJECTS:tercel_objects>)
  set_target_properties(tercel_shared PROPERTIES
    OUTPUT_NAME tercel EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(MSVC) # the import library takes the name tercel.lib
    set_target_properties(tercel PROPERTIES OUTPUT_NAME tercel_static)
  endif()
  add_library(tercel::shared ALIAS tercel_shared)
  list(APPEND libraries tercel_shared)
endif()
add_library(tercel::tercel ALIAS tercel)

foreach(library IN LISTS libraries)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(WIN32)
    target_link_libraries(${library} PRIVATE bcrypt)
    set(private_libraries -lbcrypt)
  endif()
endforeach()

if(NOT TERCEL_INSTALL)
  return()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tercel)
install(TARGETS ${libraries} EXPORT tercel)
install(DIRECTORY lib/include/tercel TYPE INCLUDE)
install(EXPORT tercel NAMESPACE tercel:: FILE tercel-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(tercel-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/tercel-config-version.cmake DESTINATION ${package_folder})

# The .pc file finds its folders from its own place, so that `cmake --install --prefix` works.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/tercel.pc.in tercel.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tercel.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
