// The bundler copies a module beside the script, and gives its address.
declare module "*.wasm" {
  const url: string;
  export default url;
}
