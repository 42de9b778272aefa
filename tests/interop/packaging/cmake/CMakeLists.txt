cmake_minimum_required(VERSION 3.16)
project(user LANGUAGES C)

find_package(tercel 0.1 REQUIRED)

add_executable(with_static ${EXAMPLE})
target_link_libraries(with_static PRIVATE tercel::tercel)

add_executable(with_shared ${EXAMPLE})
target_link_libraries(with_shared PRIVATE tercel::shared)
