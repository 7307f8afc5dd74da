export { button, byId, element, setText, takesTyping } from "@tickhost/kit/ui";
