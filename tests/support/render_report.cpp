// Reads a report's data from standard input and writes its HTML to standard output.
#include <iostream>

#include "base/json.hpp"
#include "report/html.hpp"

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << framescope::report::renderHtml(framescope::Json::parse(std::cin), nullptr);
}
