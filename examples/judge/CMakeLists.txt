# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX [-DSTATIC=ON] && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(judge CXX)
option(STATIC "Link statically, so that the judge needs no library" OFF)

find_package(PkgConfig REQUIRED)
pkg_check_modules(CHESS REQUIRED IMPORTED_TARGET chess_count)

add_executable(judge judge.cpp)
target_compile_features(judge PRIVATE cxx_std_11)
if(STATIC)
  # A static link takes the unwinder from libgcc_eh, which the compiler adds itself.
  list(REMOVE_ITEM CHESS_STATIC_LDFLAGS -lgcc_s)
  target_include_directories(judge PRIVATE ${CHESS_STATIC_INCLUDE_DIRS})
  target_link_libraries(judge PRIVATE -static -Wl,--gc-sections ${CHESS_STATIC_LDFLAGS})
else()
  target_link_libraries(judge PRIVATE PkgConfig::CHESS)
endif()
