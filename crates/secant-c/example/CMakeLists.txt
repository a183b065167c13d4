# cmake -S crates/secant-c/example -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(secant_example C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(SECANT REQUIRED IMPORTED_TARGET secant)

add_executable(example example.c)
target_link_libraries(example PRIVATE PkgConfig::SECANT)
