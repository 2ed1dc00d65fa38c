# A stand-in for the part of Homebrew that our formula uses.
#   ruby homebrew.rb FORMULA OS CPU            prints what the formula declares, as JSON
#   ruby homebrew.rb FORMULA OS CPU PREFIX     also installs the current folder, and runs its test
require "fileutils"
require "json"
require "shellwords"

FORMULA, SYSTEM, PROCESSOR, PREFIX = ARGV
DECLARED = {}

module OS
  def self.mac? = SYSTEM == "darwin"
  def self.linux? = SYSTEM == "linux"
end

module Hardware
  module CPU
    def self.arm? = PROCESSOR == "arm64"
    def self.intel? = PROCESSOR == "amd64"
  end
end

Folder = Struct.new(:path) do
  def to_s = path.shellescape

  def install(source)
    from, name = source.is_a?(Hash) ? source.first : [source, File.basename(source)]
    FileUtils.mkdir_p(path)
    FileUtils.mv(from, File.join(path, name))
  end
end

class Formula
  %i[desc homepage version url sha256].each do |name|
    define_singleton_method(name) { |value| DECLARED[name] = value }
  end
  %i[bin man1 doc bash_completion zsh_completion fish_completion].each do |name|
    define_method(name) { Folder.new(File.join(PREFIX, name.to_s)) }
  end

  def self.test(&block) = define_method(:run_test, &block)

  def shell_output(command) = `#{command}`.tap { raise "#{command} failed" unless $?.success? }

  def assert_match(part, text)
    raise "no #{part} in #{text}" unless text.include?(part)
  end
end

load FORMULA
Crdtrim.new.tap(&:install).run_test if PREFIX
puts JSON.generate(DECLARED)
