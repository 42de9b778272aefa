# libtercel_pqclean: PQClean's and NIST's interface over Tercel's. See docs/guide/switching.md.
cmake_minimum_required(VERSION 3.16)
project(tercel_pqclean LANGUAGES C)
include(GNUInstallDirs)

set(TERCEL_PQCLEAN_VARIANTS falcon-512 falcon-1024 falcon-padded-512 falcon-padded-1024
  CACHE STRING "The variants to build")
set(TERCEL_PQCLEAN_PREFIX "PQCLEAN_%_CLEAN_" CACHE STRING "Starts every name; % is the variant")
set(TERCEL_PQCLEAN_LENGTH size_t CACHE STRING "The type of lengths; NIST's is unsigned long long")
set(TERCEL_PQCLEAN_RANDOMBYTES "" CACHE STRING "The caller's random function, in place of the system's")
option(TERCEL_PQCLEAN_KNOWN_ANSWERS "For tests: take nonces from that function, as PQClean does" OFF)
set(TERCEL_ARCHIVE "" CACHE FILEPATH "A libtercel.a to link, in place of compiling one")

list(LENGTH TERCEL_PQCLEAN_VARIANTS count)
if(count GREATER 1 AND NOT TERCEL_PQCLEAN_PREFIX MATCHES "%")
  message(FATAL_ERROR "A prefix without % serves one variant: set TERCEL_PQCLEAN_VARIANTS")
endif()

set(root ${PROJECT_SOURCE_DIR}/../..)
set(headers ${PROJECT_BINARY_DIR}/include)
set(sizes_falcon-512 1281 897 752)
set(sizes_falcon-1024 2305 1793 1462)
set(sizes_falcon-padded-512 1281 897 666)
set(sizes_falcon-padded-1024 2305 1793 1280)

add_library(tercel_pqclean STATIC)
foreach(variant IN LISTS TERCEL_PQCLEAN_VARIANTS)
  if(NOT DEFINED sizes_${variant})
    message(FATAL_ERROR "There is no variant ${variant}")
  endif()
  set(sizes ${sizes_${variant}})
  list(POP_FRONT sizes secret_key_bytes public_key_bytes signature_bytes)
  string(REPLACE "falcon" "Falcon" name ${variant})
  string(REPLACE "-" "" word ${variant})
  string(TOUPPER ${word} word)
  string(REPLACE "%" ${word} prefix "${TERCEL_PQCLEAN_PREFIX}")
  configure_file(api.h.in ${headers}/${variant}/api.h @ONLY)

  add_library(${variant} OBJECT variant.c)
  string(REGEX MATCH "[0-9]+" degree ${variant})
  string(REGEX MATCH "padded" padded ${variant})
  target_include_directories(${variant} PRIVATE ${headers}/${variant} ${root}/lib/include)
  target_compile_definitions(${variant} PRIVATE
    PREFIX=${prefix} SCHEME=TERCEL_FALCON_${degree} PADDED=$<BOOL:${padded}>
    "LENGTH=${TERCEL_PQCLEAN_LENGTH}"
    $<$<BOOL:${TERCEL_PQCLEAN_RANDOMBYTES}>:RANDOMBYTES=${TERCEL_PQCLEAN_RANDOMBYTES}>
    $<$<BOOL:${TERCEL_PQCLEAN_KNOWN_ANSWERS}>:KNOWN_ANSWERS>)
  set_target_properties(${variant} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
  target_sources(tercel_pqclean PRIVATE $<TARGET_OBJECTS:${variant}>)
endforeach()
target_include_directories(tercel_pqclean INTERFACE ${headers})

if(TERCEL_ARCHIVE)
  target_link_libraries(tercel_pqclean PUBLIC ${TERCEL_ARCHIVE})
else()
  set(TERCEL_INSTALL ON CACHE BOOL "")
  if(NOT TARGET tercel::tercel)
    add_subdirectory(${root} tercel)
  endif()
  target_link_libraries(tercel_pqclean PUBLIC tercel::tercel)
endif()

install(TARGETS tercel_pqclean)
install(DIRECTORY ${headers}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tercel/pqclean)
