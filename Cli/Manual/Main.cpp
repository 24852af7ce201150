// Writes the man page and the completions into the current folder.
#include "Manual.h"

#include "Files/OutputFile.h"

int main() {
    using namespace longtail;
    std::vector<cli::Command> commands = cli::allCommands();
    for (cli::Command& command : commands)
        command.options.push_back({"-h,--help", "", "Print this command's help"}); // The parser's own.

    const auto write = [](const char* name, const std::string& text) {
        OutputFile output(name, Existing::replace);
        output.file().write(text);
        output.commit();
    };
    write("longtail.1", cli::manPage(commands));
    write("longtail.bash", cli::bashCompletion(commands));
    write("longtail.zsh", cli::zshCompletion(commands));
    write("longtail.fish", cli::fishCompletion(commands));
}
