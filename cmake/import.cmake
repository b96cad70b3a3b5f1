# Declares chess_count::chess_count, in a build tree and in an installed package alike.
function(chess_count_import type scope library import soname include_dir system_libraries)
  set(target chess_count::chess_count)
  add_library(${target} ${type} IMPORTED ${scope})
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${library}" INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")
  if(type STREQUAL "STATIC")
    set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${system_libraries}")
  elseif(WIN32)
    set_target_properties(${target} PROPERTIES IMPORTED_IMPLIB "${import}")
  else()
    set_target_properties(${target} PROPERTIES IMPORTED_SONAME "${soname}")
  endif()
endfunction()
