#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
namespace fs = std::filesystem;

int main()
{
    fs::create_directory("tree");
    std::ofstream("tree/a") << "ok\n";
    fs::copy("tree", "copy");
    fs::copy_file("copy/a", fs::temp_directory_path() / "b");
    std::async(std::launch::async, [] { std::cout << std::ifstream("b").rdbuf(); }).get();
}
