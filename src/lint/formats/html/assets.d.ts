// The bundler gives these as text, to be put into the page.
declare module '*/page.css' {
  const text: string;
  export default text;
}

declare module '*/page.js' {
  const text: string;
  export default text;
}
