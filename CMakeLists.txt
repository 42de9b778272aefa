cmake_minimum_required(VERSION 3.16)
project(tercel VERSION 0.2.0 DESCRIPTION "Falcon and provisional FN-DSA signatures" LANGUAGES C ASM)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(can_share ON)
if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  set(can_share OFF)
endif()
option(TERCEL_SHARED "Build the shared library beside the static one" ${can_share})
set(TERCEL_DEFINITIONS "" CACHE STRING "Switches of lib/base/config.h, as a list")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  set(CMAKE_C_FLAGS_RELEASE "-O2" CACHE STRING "" FORCE)
endif()

# Every file guards itself and needs no flags of its own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS lib/*.c lib/*.S)
if(NOT CMAKE_SIZEOF_VOID_P EQUAL 4) # an empty assembly object would switch off CET and BTI
  list(FILTER sources EXCLUDE REGEX "/lib/arch/m4/")
endif()
add_library(tercel_objects OBJECT ${sources})
target_include_directories(tercel_objects PRIVATE lib lib/include)
target_compile_definitions(tercel_objects PRIVATE ${TERCEL_DEFINITIONS})
target_compile_options(tercel_objects PRIVATE
  $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-Wall -Wextra -ffp-contract=off -fno-strict-aliasing>)
set_target_properties(tercel_objects PROPERTIES
  C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ${can_share})

add_library(tercel STATIC $<TARGET_OBJECTS:tercel_objects>)
set(libraries tercel)
if(TERCEL_SHARED)
  target_compile_definitions(tercel_objects PRIVATE TERCEL_BUILDING_SHARED)
  add_library(tercel_shared SHARED $<TARGET_OBJECTS:tercel_objects>)
  set_target_properties(tercel_shared PROPERTIES
    OUTPUT_NAME tercel EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION 0)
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
